"""The bundled games. They use only the public API, as any plugin does."""
