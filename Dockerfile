# The last stage is the combined image. The others: docker build --target gateway|python|sql|logs .
ARG BASE=docker.io/library/python:3.12-slim

FROM $BASE AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 BUGYARD_HOST=0.0.0.0 BUGYARD_PORT=7860 BUGYARD_DATA=/data
# The image has no compiled standard library, and a read-only sandbox would compile it at each start.
RUN python -m compileall -q -x '/test|/lib2to3' "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --create-home --uid 1000 bugyard \
    && install -d -o bugyard /data
WORKDIR /home/bugyard
EXPOSE 7860
HEALTHCHECK --interval=10s --start-period=30s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['BUGYARD_PORT'] + '/ready', timeout=5)"]

FROM base AS wheel
ARG PIP_INDEX_URL
COPY . /src
RUN pip wheel --no-deps --wheel-dir /wheel /src

# Dependencies come before the source, so that a change of code installs none of them again.
FROM base AS core-dependencies
ARG PIP_INDEX_URL
COPY pyproject.toml requirements.txt /opt/bugyard/
RUN cd /opt/bugyard \
    && python -c 'import tomllib; p = tomllib.load(open("pyproject.toml", "rb"))["project"]; print(*p["dependencies"], *p["optional-dependencies"]["postgres"], sep="\n")' >core.txt \
    && pip install --constraint requirements.txt --requirement core.txt

FROM core-dependencies AS all-dependencies
ARG PIP_INDEX_URL
RUN pip install --requirement /opt/bugyard/requirements.txt

FROM core-dependencies AS core
COPY --from=wheel /wheel /opt/bugyard
RUN pip install --no-index /opt/bugyard/*.whl
USER 1000

FROM core AS gateway
CMD ["bugyard", "serve", "gateway"]

FROM core AS python
CMD ["bugyard", "serve", "python"]

FROM core AS sql
CMD ["bugyard", "serve", "sql"]

FROM core AS logs
CMD ["bugyard", "serve", "logs"]

FROM all-dependencies AS combined
COPY --from=wheel /wheel /opt/bugyard
RUN pip install --no-index /opt/bugyard/*.whl
USER 1000
# OpenEnv's tools call port 8000, and its validator leaves only /tmp writable.
ENV BUGYARD_SECOND_PORT=8000 BUGYARD_SPARE_DATA=/tmp/bugyard
EXPOSE 8000
CMD ["bugyard", "serve"]
