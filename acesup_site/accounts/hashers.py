from django.contrib.auth.hashers import Argon2PasswordHasher


class SmallMachineArgon2(Argon2PasswordHasher):
    """Argon2id in 19 MiB. With Django's 100 MiB, a few sign-ins at once fill a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
