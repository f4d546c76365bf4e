# The last stage is the combined image. The others: docker build --target gateway|python|sql|logs .
FROM python:3.12-slim AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 BUGYARD_HOST=0.0.0.0 BUGYARD_PORT=7860 BUGYARD_DATA=/data
# The image has no compiled standard library, and a read-only sandbox would compile it at each start.
RUN python -m compileall -q -x '/test|/lib2to3' "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --create-home --uid 1000 bugyard \
    && install -d -o bugyard /data
COPY requirements.txt /tmp/
EXPOSE 7860
HEALTHCHECK --interval=10s --start-period=30s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['BUGYARD_PORT'] + '/ready', timeout=5)"]

FROM base AS wheel
COPY . /src
RUN pip wheel --no-deps --wheel-dir /wheel /src

FROM base AS core
COPY --from=wheel /wheel /tmp/wheel
RUN pip install --constraint /tmp/requirements.txt "$(echo /tmp/wheel/*.whl)[postgres]"
USER 1000
WORKDIR /home/bugyard

FROM core AS gateway
CMD ["bugyard", "serve", "gateway"]

FROM core AS python
CMD ["bugyard", "serve", "python"]

FROM core AS sql
CMD ["bugyard", "serve", "sql"]

FROM core AS logs
CMD ["bugyard", "serve", "logs"]

FROM core AS combined
USER root
RUN pip install --requirement /tmp/requirements.txt
USER 1000
CMD ["bugyard", "serve"]
