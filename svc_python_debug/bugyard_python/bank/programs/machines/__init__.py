"""Small stateful classes: undo stacks, buffers, allocators and transactions."""
