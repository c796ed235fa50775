#!/bin/sh
# Does what the official images' entry points do for the commands that Harrier gives: takes over the
# data folder, drops root, prepares a new database, and runs the server as process 1.
set -eu

case $1 in
  rabbitmq-server) user=rabbitmq data=/var/lib/rabbitmq ;;
  redis-server) user=redis data=/data ;;
  postgres) user=postgres data=$PGDATA ;;
  mariadbd) user=mysql data=/var/lib/mysql ;;
  *) exec "$@" ;;
esac

if [ "$(id -u)" = 0 ]; then
  chown -R "$user" "$data"
  exec setpriv --reuid "$user" --regid "$user" --clear-groups "$0" "$@"
fi

case $1 in
  rabbitmq-server) export RUNNING_UNDER_SYSTEMD=true ;;
  postgres)
    if [ ! -s "$PGDATA/PG_VERSION" ]; then
      echo "$POSTGRES_PASSWORD" >/tmp/password
      initdb --pwfile /tmp/password --no-sync
      echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
      echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
    fi
    ;;
  mariadbd)
    # Debian's build has other defaults than the official image's.
    set -- "$@" --datadir="$data" --socket=/run/mysqld/mysqld.sock
    if [ ! -d "$data/mysql" ]; then
      {
        printf 'CREATE DATABASE mysql;\nUSE mysql;\n'
        cat /usr/share/mariadb/mariadb_system_tables.sql /usr/share/mariadb/mariadb_performance_tables.sql
        echo 'FLUSH PRIVILEGES;'
        echo "GRANT ALL ON *.* TO root@'%' IDENTIFIED BY '$MARIADB_ROOT_PASSWORD' WITH GRANT OPTION;"
      } | "$@" --bootstrap
    fi
    ;;
esac
exec "$@"
