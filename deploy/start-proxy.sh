#!/bin/sh
# nginx does not read resolv.conf, and only Docker has its DNS at the address in nginx.conf.
set -eu
dns=$(awk '$1 == "nameserver" { print ($2 ~ /:/ ? "[" $2 "]" : $2); exit }' /etc/resolv.conf)
sed "s/resolver 127.0.0.11 /resolver $dns /" /etc/nginx/nginx.conf >/tmp/nginx.conf
exec nginx -e stderr -c /tmp/nginx.conf -g 'daemon off;'
