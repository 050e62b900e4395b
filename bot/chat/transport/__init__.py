"""The connection to Discord: the gateway, requests, replies, health, commands and emojis."""
