# Any Debian image with Python 3.11 to 3.15 will do.
ARG BASE=docker.io/library/python:3.13-slim

FROM $BASE AS build
RUN python3 -m venv /opt/acesup
WORKDIR /src
COPY requirements.txt constraints.txt ./
RUN /opt/acesup/bin/pip install --no-cache-dir -r requirements.txt -c constraints.txt
COPY . .
RUN /opt/acesup/bin/pip install --no-cache-dir --no-deps .
# Compiles the solver for a generic processor, since the image may run on another machine.
RUN cd / && NUMBA_CPU_NAME=generic NUMBA_CACHE_DIR=/opt/acesup/numba \
    /opt/acesup/bin/python -m games.solver._compile && chmod -R a+rX /opt/acesup/numba

FROM $BASE
COPY --from=build /opt/acesup /opt/acesup
RUN useradd --uid 10001 --user-group --no-create-home acesup && install -d -o acesup -g acesup /data
ENV PATH=/opt/acesup/bin:$PATH ACESUP_DATA_DIR=/data TMPDIR=/data \
    NUMBA_CPU_NAME=generic NUMBA_CACHE_DIR=/data/numba
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=90s --timeout=10s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
# Numba reads a cache only where it can also write, so the cache is copied to the volume.
ENTRYPOINT ["sh", "-c", "cp -Ru /opt/acesup/numba /data/ && exec acesup \"$@\"", "acesup"]
CMD ["serve", "--host", "0.0.0.0"]
