from forma.services.history import find_stored


def find_workout(user, workout_id):
    return find_stored(user, workout_id).workout
