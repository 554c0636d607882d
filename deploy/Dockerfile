# From the repository's root: docker build -f deploy/Dockerfile -t poolcheck .
ARG JDK=17

FROM maven:3-eclipse-temurin-${JDK} AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -Parchive -pl cli -am package

# A JDK, not a JRE: poolcheck compiles the subject.
FROM eclipse-temurin:${JDK}-jdk
COPY --from=build /src/audit/target/lib /opt/poolcheck/lib
COPY --from=build /src/audit/target/licenses /opt/poolcheck/licenses
COPY --from=build /src/cli/src/dist/bin/poolcheck /opt/poolcheck/bin/
COPY deploy/baseline.jsonc /opt/poolcheck/
RUN chmod +x /opt/poolcheck/bin/poolcheck
ENV PATH=/opt/poolcheck/bin:$PATH
USER 10001:10001
WORKDIR /tmp
ENTRYPOINT ["poolcheck"]
