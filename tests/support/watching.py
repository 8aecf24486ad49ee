"""Reads a stream's patches as a page does."""


def patched(state, patch):
    """RFC 7396's merge."""
    if not isinstance(patch, dict):
        return patch
    state = state if isinstance(state, dict) else {}
    merged = state | {key: patched(state.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
