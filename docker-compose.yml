# A public HTTPS site: copy .env.example to .env, fill it in, then `docker compose up -d --build`.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates; the default driver fills the disk.

x-freecell: &freecell
  <<: *service
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    DATABASE_URL: postgres://freecell@postgres/freecell
    # Apart from the address, in which some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    FREECELL_PROXIES: ${FREECELL_PROXIES:-1}
  volumes: ["data:/data"]

# Any process serves any player, and each does the housekeeping. The image has their health check.
x-web: &web
  <<: *freecell
  stop_grace_period: 20s
  ulimits:
    nofile: 65536
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  caddy:
    <<: *service
    build: { context: ., target: proxy }
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      FREECELL_URL: ${FREECELL_URL:?set it in .env}
      WEB_PROCESSES: web-1:8000 web-2:8000
    volumes: ["certificates:/data"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s
    depends_on:
      web-1: { condition: service_healthy }
      web-2: { condition: service_healthy }

  # One a core. To add one, name it here and in WEB_PROCESSES above.
  web-1: *web
  web-2: *web

  migrate:
    <<: *freecell
    restart: "no"
    command: [freecell, migrate, --no-input]
    healthcheck:
      disable: true
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:15-alpine
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while it makes a new database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=freecell]
      interval: 5s
      start_period: 30s

  redis:
    <<: *service
    image: redis:7-alpine
    # It carries broadcasts and counts, and nothing that must last.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  database:
