"""The HTTP side: connections, routes, the API key and the OpenAPI schema. It hands work to `queue`."""
