# docker compose -f docker/compose.yaml up --build
name: treeorder

services:
  treeorder:
    build: ..
    image: treeorder
    pull_policy: build
    ports: ["127.0.0.1:8000:8000"]
    environment:
      TREEORDER_API_KEY: ${TREEORDER_API_KEY:-}
      TREEORDER_WORKERS: ${TREEORDER_WORKERS:-2}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    restart: unless-stopped
    logging:
      driver: local

  # The example bot and the server that it speaks through: add --profile bot.
  bot-nlg:
    profiles: [bot]
    build: ..
    environment:
      TREEORDER_WORKERS: 1
      TREEORDER_RASA_DOMAIN: /bot/domain.yml
      TREEORDER_TEMPLATES: /bot/templates.yaml
      TREEORDER_RASA_FALLBACK: Sorry, I lost my words.
    volumes: ["../examples/rasa:/bot:ro"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  bot:
    profiles: [bot]
    image: rasa/rasa:3.6.21
    ports: ["127.0.0.1:5005:5005"]
    environment:
      TREEORDER_URL: http://bot-nlg:8000
      RASA_TELEMETRY_ENABLED: "false"
    volumes: ["../examples/rasa:/bot:ro"]
    entrypoint: [sh, -c, "cp -r /bot /tmp/bot && cd /tmp/bot && rasa train && exec rasa run"]
    depends_on:
      bot-nlg: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      # Anyone who can reach the port may look; there is no account to log in to.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/treeorder.json
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/treeorder.yml:ro
      - ./grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/treeorder.yml:ro
      - ./grafana/treeorder.json:/etc/grafana/dashboards/treeorder.json:ro
    depends_on: [prometheus]
    restart: unless-stopped

volumes:
  prometheus:
