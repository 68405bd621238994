# One image is both operator and runtime. Build the distribution first: ./mvnw -pl cli -am package -DskipTests
ARG BASE=eclipse-temurin:25-jre

# Three libraries carry native code for a dozen platforms each. The image keeps that for Linux on x86 and Arm.
FROM ${BASE} AS distribution
RUN apt-get update && apt-get install -y --no-install-recommends unzip zip
COPY cli/target/hermes/hermes /opt/hermes
RUN cd /opt/hermes/lib && for jar in sqlite-jdbc-*.jar zstd-jni-*.jar snappy-java-*.jar; do \
      zip -qd "$jar" '*.so' '*.dll' '*.dylib' -x '*inux/x86_64/*' '*inux/amd64/*' '*inux/aarch64/*' || exit; \
    done

# A layer is compressed as a whole, which takes far less room than a jar's compression of each class by itself.
RUN for jar in /opt/hermes/lib/*.jar; do \
      cd "$(mktemp -d)" && unzip -qo "$jar" && rm "$jar" && find . -mindepth 1 | sort | zip -q0X -nw -@ "$jar" || exit; \
    done \
    && chmod -R a+rX /opt/hermes

FROM ${BASE}

# Python is for script executors, and tini reaps the processes that scripts leave behind.
# The image runs under any user id. One that it does not know gets the group 0, from Docker and from OpenShift.
RUN apt-get update \
    && apt-get install -y --no-install-recommends python3 tini \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --user-group --create-home --home-dir /var/lib/hermes hermes \
    && chgrp 0 /var/lib/hermes && chmod 775 /var/lib/hermes \
    && mkdir -p /opt/hermes/plugins

COPY --from=distribution /opt/hermes /opt/hermes
RUN /opt/hermes/bin/hermes-prepare

ENV PATH=/opt/hermes/bin:$PATH HERMES_BIND=0.0.0.0 HOME=/var/lib/hermes
USER 10001:10001
WORKDIR /var/lib/hermes
EXPOSE 8080 9090
ENTRYPOINT ["tini", "--", "hermes"]
CMD ["run", "/etc/hermes"]
