# Laurel on Redis, with its SQL record in PostgreSQL. See docs/operate/install.md.
services:
  laurel:
    build: .
    restart: unless-stopped
    stop_grace_period: 40s # the server gives requests in flight 30 seconds
    ports:
      - 127.0.0.1:7373:7373
    environment:
      LAUREL_ADMIN_KEY: ${LAUREL_ADMIN_KEY:?make one with openssl rand -hex 32}
      LAUREL_SERVER_KEY: ${LAUREL_SERVER_KEY:-}
      LAUREL_TOKEN_SECRET: ${LAUREL_TOKEN_SECRET:-}
      LAUREL_TOKEN_SECOND_SECRET: ${LAUREL_TOKEN_SECOND_SECRET:-}
      LAUREL_TOKEN_JWKS_URL: ${LAUREL_TOKEN_JWKS_URL:-}
      LAUREL_TOKEN_ISSUER: ${LAUREL_TOKEN_ISSUER:-}
      LAUREL_TOKEN_AUDIENCE: ${LAUREL_TOKEN_AUDIENCE:-}
      LAUREL_TOKEN_MAX_AGE: ${LAUREL_TOKEN_MAX_AGE:-}
      LAUREL_GUESTS: ${LAUREL_GUESTS:-}
      LAUREL_GUEST_RATE: ${LAUREL_GUEST_RATE:-}
      LAUREL_PLAYER_EDITS: ${LAUREL_PLAYER_EDITS:-}
      LAUREL_CORS_ORIGIN: ${LAUREL_CORS_ORIGIN:-}
      LAUREL_WEBHOOK_URL: ${LAUREL_WEBHOOK_URL:-}
      LAUREL_WEBHOOK_SECRET: ${LAUREL_WEBHOOK_SECRET:-}
      LAUREL_STORE: redis://redis:6379
      LAUREL_RECORD: postgres://laurel@postgres/laurel?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    depends_on:
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: laurel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, laurel]
      interval: 2s
      retries: 30

volumes:
  redis:
  postgres:
