"""The controllers: the event loop, the screen stack, keymaps and their actions."""
