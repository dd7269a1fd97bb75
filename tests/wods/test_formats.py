"""This text gives these steps."""

import pytest

from forma.training.timeline import Format, ScoreKind

ROW = "Rowing machine"
SQUAT = "Barbell back squat"

EMOMS = {
    "set up an e2mom 14: 2 cleans 165#, 7 burpees": "7x(<120>2 Clean @ 165 lb + 7 Burpee)",
    "E3MOM 5: 9 burpees": "5x(<180>9 Burpee)",
    "Every 2:30 x 5\n4 thrusters": "5x(<150>4 Thruster)",
    "7 dips every 90 seconds for 6 min": "4x(<90>7 Dip)",
    "20 minute EMOM\nodd - 7 dips\neven - 9 burpees": "10x(<60>7 Dip; <60>9 Burpee)",
    "emom 8: 7 dips on the odd minutes and 9 burpees on the even": "4x(<60>7 Dip; <60>9 Burpee)",
    "EMOM 9\n1) 7 dips\n2) 9 burpees\n3) rest": "3x(<60>7 Dip; <60>9 Burpee; <60>rest)",
    "EMOM 6\nMin 1-2: 7 dips\nMin 3: rest": "2x(<60>7 Dip; <60>7 Dip; <60>rest)",
    "EMOM x 4 rounds\nMin 1: 7 dips\nMin 2: 9 burpees": "4x(<60>7 Dip; <60>9 Burpee)",
    "EMOM 4, alternating: 7 dips, 3 burpees": "2x(<60>7 Dip; <60>3 Burpee)",
    "EMOM 4 (40s on/20s off): burpees": "4x(<40>Burpee; <20>rest)",
    "Every 2 min: snatch 3-2-1": "<120>3 Snatch; <120>2 Snatch; <120>1 Snatch",
    "Death by burpees, 3 minutes": "<60>1 Burpee; <60>2 Burpee; <60>3 Burpee",
    "EMOM 10'\nÍmpar: 12 cal remo\nPar: 8 barras": f"5x(<60>12 cal {ROW}; <60>8 Pull-up)",
    "De 2 em 2 minutos, durante 8 minutos:\n10 flexões": "4x(<120>10 Push-up)",
    "EMOM 9\n1- 7 dips\n2- 9 burpees\n3- rest": "3x(<60>7 Dip; <60>9 Burpee; <60>rest)",
    "EMOM 6'\n1' - 7 dips\n2' - descanso": "3x(<60>7 Dip; <60>rest)",
    "EMOM 6, alternating\n1 min: max dips\n1 min: max burpees": "3x(<60>max Dip; <60>max Burpee)",
    "emom 6, 1st min 7 dips, 2nd 9 burpees, 3rd rest": "2x(<60>7 Dip; <60>9 Burpee; <60>rest)",
    "EMOM 4\nMin 1 - :40 plank\nMin 2 - 4 cal ski": "2x(<60>40 s Plank; <60>4 cal Ski erg)",
    "EMOM 4\n1) Dips\n2) Rest\n45 s work each minute": "2x(<45>Dip; <15>rest; <60>rest)",
    "emom 8 rotating 7 dips, 9 burpees": "4x(<60>7 Dip; <60>9 Burpee)",
    "odd 7 dips, even 9 burpees, 8 minutes": "4x(<60>7 Dip; <60>9 Burpee)",
    "7 dips a minute for 6 minutes": "6x(<60>7 Dip)",
    "E2MOM x 8 (4 sets): 2 cleans": "4x(<120>2 Clean)",
    "E90 x 4: 2 cleans": "4x(<90>2 Clean)",
    "E3M for 9M: 2 cleans": "3x(<180>2 Clean)",
    "6 rounds\nOn the 2:00\n7 dips": "6x(<120>7 Dip)",
    "Death by 20 m run for 2 minutes": "<60>20 m Run; <60>40 m Run",
}
WINDOWS = {
    "amrap 14 6 pull ups 9 dips": "<840>6 Pull-up + 9 Dip",
    "As many rounds as possible in eleven minutes of:\n9 dips": "<660>9 Dip",
    "Máximo de rodadas em 8 min: 10 flexões e 200m de corrida": "<480>10 Push-up + 200 m Run",
    "3 x 4 min AMRAP: 9 dips\nRest 1:00 between": "3x(<240>9 Dip; <60>rest)",
    "AMRAP 5: 9 dips\nRest 3:00\nAMRAP 4: 6 burpees": "<300>9 Dip; <180>rest | <240>6 Burpee",
    "2 rounds:\nAMRAP 3: 9 dips\nRest 1 min\nAMRAP 2: 6 burpees\nRest 1 min": (
        "2x(<180>9 Dip; <60>rest; <120>6 Burpee; <60>rest)"
    ),
    "AMRAP 7\n2-4-6...\nDips": "<420>2 Dip (2-4-6...)",
    "In 6 minutes:\nRun 800 m\nthen max burpees": "<360>800 m Run + max Burpee",
    "0:00-4:00 max burpees\n4:00-6:00 rest\n6:00-9:00 max dips": (
        "<240>max Burpee; <120>rest; <180>max Dip"
    ),
    "12 min to find a 3RM snatch": "<720>3 Snatch (3RM, to find)",
    "3 rounds of 2 min, 1 min rest:\n9 dips\nmax burpees": "3x(<120>9 Dip + max Burpee; <60>rest)",
    "2 blocos de 5'\n9 dips\n1' de descanso entre blocos": "2x(<300>9 Dip; <60>rest)",
    "AMRAP 5' + 1' rest + AMRAP 5'\n9 dips": "2x(<300>9 Dip; <60>rest)",
    "AMRAP 6 burpees": "<360>Burpee",
    "Teams of 2, AMRAP 9 (YGIG)\n9 dips": "<540>9 Dip",
    "[In a 3-minute window]\n9 dips": "<180>9 Dip",
    "Part 1 (0:00-6:00)\nMax dips": "<360>max Dip",
    "Min 0-4: max dips\nMin 4-5: rest\nMin 5-9: max burpees": (
        "<240>max Dip; <60>rest; <240>max Burpee"
    ),
    "Metcon (2 Rounds for reps)\nAMRAP 3\n9 dips\nAMRAP 4\n6 burpees": "<180>9 Dip; <240>6 Burpee",
}
FOR_TIME = {
    "4 RFT: 9 dips, 200m run": "4x(9 Dip; 200 m Run)",
    "9 dips\n200m run\nx 4 rounds": "4x(9 Dip; 200 m Run)",
    "9-6-3\nDips\nCal row": f"9 Dip; 9 cal {ROW}; 6 Dip; 6 cal {ROW}; 3 Dip; 3 cal {ROW}",
    "6-5...1 dips": "6 Dip; 5 Dip; 4 Dip; 3 Dip; 2 Dip; 1 Dip",
    "5 to 1: dips": "5 Dip; 4 Dip; 3 Dip; 2 Dip; 1 Dip",
    "9-6-3 dips\n3-2-1 burpees": "9 Dip; 3 Burpee; 6 Dip; 2 Burpee; 3 Dip; 1 Burpee",
    "9-6-3 dips\n100m run between rounds": "9 Dip; 100 m Run; 6 Dip; 100 m Run; 3 Dip",
    "Buy-in: 1k row\n3 rounds\n9 dips\nCash out: 20 burpees": f"1000 m {ROW}; 3x(9 Dip); 20 Burpee",
    "3 rounds\n9 dips\nRest 1 min": "3x(9 Dip; <60>rest)",
    "3 rounds\n9 dips\nRest 4 min\n2 rounds\n6 burpees": "3x(9 Dip); <240>rest; 2x(6 Burpee)",
    "3 rounds: 9 dips, rest 1 min between rounds\nCash out: 6 burpees": (
        "2x(9 Dip; <60>rest); 9 Dip; 6 Burpee"
    ),
    "6 tiros de 200m de corrida, 1 min de descanso": "6x(200 m Run; <60>rest)",
    "30 reps each of:\nDips\nBurpees": "30 Dip; 30 Burpee",
    "2 rounds\n9 dips or 12 push-ups\n60-ft bear crawl": (
        "2x(9 Dip (or 12 Push-up); 18.3 m Bear crawl (60-ft))"
    ),
    "3 rounds\n9 strict pull-ups\n:30 plank": "3x(9 Pull-up (strict); <30>30 s Plank)",
    "9.6.3\nDips": "9 Dip; 6 Dip; 3 Dip",
    "5→1 dips": "5 Dip; 4 Dip; 3 Dip; 2 Dip; 1 Dip",
    "9-6-3 dips with a 100m run in between": "9 Dip; 100 m Run; 6 Dip; 100 m Run; 3 Dip",
    "9-6 cal ski + dips": "9 cal Ski erg; 9 Dip; 6 cal Ski erg; 6 Dip",
    "RFT 4\n30 D.U.\n9 cal C2 bike": "4x(30 Double-under; 9 cal Bike erg)",
    "run a mile, 9 dips, a quarter mile run": (
        "1609 m Run (a mile); 9 Dip; 402 m Run (quarter mile)"
    ),
    "4 rounds of 9 dips, rest a minute": "4x(9 Dip; <60>rest)",
    "4 rounds\n9 dips\nRest 1:1": "4x(9 Dip; rest)",
    "2 rounds\n9 dips\nRest 20 s\nRest 2 min after each round": "2x(9 Dip; <20>rest; <120>rest)",
    "2 rounds\n9 dips\n1 x 200m run\n6+6 pistols": "2x(9 Dip; 200 m Run; 6 Pistol squat each side)",
    "5 tiros de 200m, 1' de descanso": "5x(200 m Run; <60>rest)",
    "(9 dips + 6 burpees) x 3": "3x(9 Dip; 6 Burpee)",
}
INTERVALS = {
    "tabata dips and burpees, 1 min rest between exercises": (
        "8x(<20>Dip; <10>rest); <60>rest; 8x(<20>Burpee; <10>rest)"
    ),
    "Tabata, alternating: dips, burpees": "4x(<20>Dip; <10>rest; <20>Burpee; <10>rest)",
    "tabata 30/15 x 6 dips": "6x(<30>Dip; <15>rest)",
    "3 rounds, 45s work / 15s rest\nDips\nBurpees": "3x(<45>Dip; <15>rest; <45>Burpee; <15>rest)",
    "3 rounds, 3 min on / 1 min off\n9 dips\n6 burpees": "3x(<180>9 Dip + 6 Burpee; <60>rest)",
    "2 voltas, 1 min em cada estação: burpee, flexão": "2x(<60>Burpee; <60>Push-up)",
    "1 min on 1 min off, row for 12 min": f"6x(<60>{ROW}; <60>rest)",
    "Tabata 30x15 dips": "8x(<30>Dip; <15>rest)",
    "Tabata\nExercises: dips, burpees": "8x(<20>Dip; <10>rest); 8x(<20>Burpee; <10>rest)",
    "6 x 40 s hard, 20 s easy on the rower": f"6x(<40>{ROW}; <20>rest)",
    "6 min of 40s on 20s off dips": "6x(<40>Dip; <20>rest)",
    "30 segundos de burpee, 15 de descanso, 6 vezes": "6x(<30>30 s Burpee; <15>rest)",
    "2 rounds, 1 min each: dips, burpees, rest": "2x(<60>Dip; <60>Burpee; <60>rest)",
    "2 sets, :40 on :20 off\nMovt 1 - dips\nMovt 2 - burpees": (
        "2x(<40>Dip; <20>rest; <40>Burpee; <20>rest)"
    ),
    "Metcon (AMRAP - Reps)\n2 rounds\n1 min max dips\n1 min rest": "2x(<60>max Dip; <60>rest)",
}
STRENGTH = {
    "Back squat 4x6 @ 90kg, rest 2:30": f"4x(6 {SQUAT} @ 90 kg; <150>rest)",
    "Squat 3x5": f"3x(5 {SQUAT})",
    "Snatch\n3-3-2": "2x(3 Snatch); 2 Snatch",
    "Snatch\n2x3 @ 60%\n1 rep @ 80%": "2x(3 Snatch @ 60%); 1 Snatch @ 80%",
    "Snatch\nSet 1: 3 reps @ 40 kg\nSet 2: 2 reps @ 50 kg": "3 Snatch @ 40 kg; 2 Snatch @ 50 kg",
    "Snatch 2x3 (60/70%)": "3 Snatch @ 60%; 3 Snatch @ 70%",
    "4 sets: 1 clean + 2 push jerks": "4x(1 Clean + 2 Push jerk)",
    "A1. Snatch 3x2\nA2. Dips 3x8\nB. 30 burpees for time": "3x(2 Snatch; 8 Dip) | 30 Burpee",
    "1RM back squat": f"1 {SQUAT} (1RM)",
    "Snatch (3-3-2)": "2x(3 Snatch); 2 Snatch",
    "Snatch (12 minutes to find a 2RM)": "<720>2 Snatch (2RM, to find)",
    "4 sets\nSnatch x 1.1.1": "4x(3 Snatch (1.1.1))",
    "Rows 3x8 at 50 kg": "3x(8 Barbell bent-over row @ 50 kg)",
}
PROSE = {
    "Hey, can you put together a 9 minute AMRAP with 7 dips and 5 burpees? Thanks": (
        "<540>7 Dip + 5 Burpee"
    ),
    "Today's workout was 4 rounds of 7 dips and 5 burpees. It took me 6:12.": "4x(7 Dip; 5 Burpee)",
    "O treino consiste em 3 rodadas de 400m de corrida e 12 barras.": "3x(400 m Run; 12 Pull-up)",
}
CASES = EMOMS | WINDOWS | FOR_TIME | INTERVALS | STRENGTH | PROSE


@pytest.mark.parametrize("text", CASES)
def test_a_text_gives_its_steps(steps, text):
    assert steps(text) == CASES[text]


def test_each_part_has_its_title_format_cap_and_score(read):
    wod = read(
        '"Long Lunch"\nWarm-up: 2 rounds of 10 air squats\n\nStrength\nSnatch 5x2\n\n'
        "Metcon (14 min cap)\n4 rounds\n9 dips\n\nFinisher: AMRAP 3 of burpees"
    )

    assert wod.name == "Long Lunch"
    assert [(b.title, b.format, b.cap_seconds, b.score) for b in wod.blocks] == [
        ("Warm-up", Format.INTERVALS, None, ScoreKind.NONE),
        ("Strength", Format.STRENGTH, None, ScoreKind.LOAD),
        ("Metcon", Format.FOR_TIME, 840, ScoreKind.TIME),
        ("Finisher", Format.AMRAP, None, ScoreKind.ROUNDS),
    ]


@pytest.mark.parametrize("cap", ["TC 12'", "(12 min cap)", "Time cap = 12:00", "Limite: 12 min"])
def test_a_cap_is_found_above_or_below_the_work(read, cap):
    for text in (f"{cap}\n3 rounds\n9 dips", f"3 rounds\n9 dips\n{cap}"):
        assert [block.cap_seconds for block in read(text).blocks] == [720]


@pytest.mark.parametrize(
    ("length", "station", "rounds", "rest"),
    [
        ("x 3", "rest", 3, "<60>rest"),
        ("x 3", "rest as needed", 3, "rest"),
        ("for 12 min", "rest", 4, "<60>rest"),
        ("for 12 min", "rest 2 min", 3, "<120>rest"),
    ],
)
def test_a_station_of_rest_takes_its_share_of_the_clock(steps, length, station, rounds, rest):
    text = f"40 on 20 off {length}\n1. burpees\n2. dips\n3. {station}"

    assert steps(text) == f"{rounds}x(<40>Burpee; <20>rest; <40>Dip; <20>rest; {rest})"
