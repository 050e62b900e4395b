"""Uses every command and control, and checks each request against Discord's OpenAPI file."""
