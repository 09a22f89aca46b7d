# ORDIMAP_TENANTS=lab=$(openssl rand -hex 24) docker compose up --build --scale worker=2
name: ordimap

x-ordimap: &ordimap
  image: ordimap
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s
  networks: [store]
  depends_on:
    redis: {condition: service_healthy}

x-settings: &settings
  ORDIMAP_REDIS_URL: redis://redis
  ORDIMAP_API_KEYS: ${ORDIMAP_API_KEYS:-}
  ORDIMAP_TENANTS: ${ORDIMAP_TENANTS:-}

services:
  api:
    <<: *ordimap
    build: .
    environment:
      <<: *settings
      ORDIMAP_API_PROCESSES: 1
      # Large uploads wait on disk, not in memory.
      TMPDIR: /var/tmp
    volumes: [/var/tmp]
    networks: [default, store]
    ports: ["8000:8000"]
    mem_limit: 2304m
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/readyz')"]
      interval: 10s
      start_period: 10s

  worker:
    <<: *ordimap
    pull_policy: never
    command: [worker]
    environment:
      <<: *settings
    cpus: 2
    mem_limit: 8g
    healthcheck:
      test: [CMD-SHELL, "find /tmp/ready -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 30s

  redis:
    image: redis:7.2
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory 2gb --maxmemory-policy noeviction
    volumes: ["jobs:/data"]
    networks: [store]
    mem_limit: 4g
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 60s

networks:
  store: {internal: true}

volumes:
  jobs:
