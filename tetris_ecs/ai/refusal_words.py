"""The wording of a bot's refusal to play a game."""

from tetris_ecs.rules.translatable import tr, tr_join


def with_reason(refusal: str, reason: str) -> str:
    """A sentence with a reason after its colon. One from a mod may have its own full stop."""
    if reason.endswith("."):
        return tr_join(": ", (refusal, reason))
    return tr("{refusal}: {reason}.", refusal=refusal, reason=reason)
