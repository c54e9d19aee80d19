"""What the referee refuses."""

from twentyone.text.errors import InputError, TwentyoneError


class RulesError(InputError):
    """Rules that make no sense."""


class IllegalActionError(TwentyoneError, ValueError):
    """An action that the rules do not allow at this point. The round is unchanged."""


class EmptyShoeError(TwentyoneError, ValueError):
    """A shoe with too few cards to finish the round."""
