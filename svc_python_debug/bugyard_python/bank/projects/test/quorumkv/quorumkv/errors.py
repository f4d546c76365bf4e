class StoreError(Exception):
    pass


class ConfigError(StoreError):
    pass


class AddressError(StoreError):
    pass


class RequestTimeout(StoreError):
    pass


class QuorumError(StoreError):
    def __init__(self, got: int, needed: int) -> None:
        super().__init__(f"{got} of {needed} replicas answered")
        self.got = got
        self.needed = needed
