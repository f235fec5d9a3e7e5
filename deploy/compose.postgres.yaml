# Adds PostgreSQL and workers to compose.yaml. docs/host/hosting.md says how.
services:
  omba:
    environment:
      OMBA_DATABASE: postgresql://omba@/omba?host=/run/postgresql
      OMBA_WORKERS: ${OMBA_WORKERS:-2}
    volumes:
      - postgres-socket:/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    # It needs no password, because it has no network and only Omba shares its socket.
    network_mode: none
    environment:
      POSTGRES_USER: omba
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/run/postgresql
    healthcheck:
      # Not by the socket, which answers while the database is still being created.
      test: pg_isready --host 127.0.0.1 --username omba
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging:
      driver: local

volumes:
  postgres:
  postgres-socket:
