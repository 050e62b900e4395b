# Put DISCORD_TOKEN in .env, then: docker compose up --detach --build
services:
  bot:
    build: .
    env_file: .env
    environment:
      HEARTS_METRICS_PORT: "9108" # for the health check; not published
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:9108/healthz", timeout=5)
      interval: 30s
      start_period: 2m
    logging:
      driver: local

volumes:
  data:
