# The image "orders" of the fleet's example Deployment, as .ci/kubernetes builds it. The context is
# a folder with Orders.class. Harrier's image has Java, and its jar has the library.
FROM harrier:local
COPY Orders.class /opt/orders/
ARG VERSION
ENV VERSION=$VERSION
ENTRYPOINT ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx128m", \
  "-cp", "/opt/orders:/opt/harrier/scenarios/target/harrier.jar", "Orders"]
