# Omba behind Caddy, which gets the certificate. docs/host/club.md has the steps.
name: omba

services:
  omba:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      OMBA_PUBLIC_URL: https://${OMBA_DOMAIN:?Name your domain with echo OMBA_DOMAIN=club.example >> .env}/
      OMBA_TRUSTED_PROXIES: &caddy 10.66.22.2
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    environment:
      OMBA_DOMAIN: ${OMBA_DOMAIN:-}
    # IPv4 alone: Docker would relay IPv6 from one address of its own, and those players would share its rates.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    networks:
      default:
        ipv4_address: *caddy
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    logging: *rotated

networks:
  default:
    ipam:
      config:
        - subnet: 10.66.22.0/24
          gateway: 10.66.22.1
          ip_range: 10.66.22.128/25 # No other container is given Caddy's address.

volumes:
  data:
  certificates:
