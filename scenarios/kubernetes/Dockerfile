# Harrier with the native stack's servers: RabbitMQ, Redis, PostgreSQL and Toxiproxy.
# From the repository's root:
#
#   ./harrier --version    # builds the jar
#   docker build -f scenarios/kubernetes/Dockerfile -t harrier:local .
ARG BASE=debian:13
ARG TOXIPROXY=ghcr.io/shopify/toxiproxy:2.12.0

FROM $TOXIPROXY AS toxiproxy

FROM $BASE
# Harrier starts private servers, so the data and keys that the packages make are removed.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      default-jre-headless postgresql rabbitmq-server redis-server tini \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /var/lib/postgresql /var/lib/rabbitmq /etc/rabbitmq /etc/ssl/private/* \
 && groupadd --gid 10001 harrier \
 && useradd --uid 10001 --gid harrier --home-dir /tmp --no-create-home harrier \
 && install -d -o harrier -g harrier /results

COPY --from=toxiproxy /toxiproxy /usr/local/bin/toxiproxy-server
COPY harrier scenarios/kubernetes/run-shard /opt/harrier/
COPY scenarios/target/harrier.jar /opt/harrier/scenarios/target/

# The user cannot write to this cache, so a missing server is an error and never a download.
ENV PATH=/opt/harrier:$PATH \
    HARRIER_STACK=native \
    HARRIER_TOXIPROXY=required \
    HARRIER_CACHE=/opt/harrier/cache
# A number, since Kubernetes cannot tell from a name that the user is not root.
USER 10001:10001
WORKDIR /results
# Killed subjects leave orphans, which tini reaps.
ENTRYPOINT ["tini", "--", "harrier"]
CMD ["--help"]
