# Installing the programs that .ci/run needs, if they are missing.

readonly tools=${XDG_CACHE_HOME:-$HOME/.cache}/laurel-ci
# Only chosen programs are linked into $tools/bin: conda's Valkey brings a redis-server that would hide Debian's.
# Debian keeps pgbouncer in /usr/sbin.
export PATH=$tools/bin:$PATH:/usr/sbin

has() { command -v "$1" >/dev/null; }

install_from_debian() {
	local missing=()
	has redis-server || missing+=(redis-server)
	has chromium-headless-shell || missing+=(chromium-headless-shell)
	has pgbouncer || missing+=(pgbouncer)
	has ip || missing+=(iproute2)
	compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
	[[ ${#missing[@]} -gt 0 ]] || return 0
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_from_conda_forge() {
	local program=$1 package=$2 folder=${3:-bin}
	micromamba create --quiet -y -p "$tools/$program" -c conda-forge "$package"
	mkdir -p "$tools/bin"
	ln -sf "$tools/$program/$folder/$program" "$tools/bin/"
}

# Debian 12 has promtool only in the server's package, which is unpacked because installing it would start a service.
install_promtool() (
	mkdir -p "$tools/promtool" "$tools/bin"
	cd "$tools/promtool"
	apt-get update -qq
	apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus
	dpkg-deb --extract ./*.deb .
	ln -sf "$PWD/usr/bin/promtool" "$tools/bin/"
)

install_tools() {
	install_from_debian
	has valkey-server || install_from_conda_forge valkey-server valkey-server
	has promtool || install_promtool
	has docker-compose || install_from_conda_forge docker-compose docker-compose
	has golangci-lint || install_from_conda_forge golangci-lint golangci-lint=2.12.2
	# Later SDKs lack .NET Standard 2.1, and would need a NuGet feed for it.
	has dotnet || install_from_conda_forge dotnet dotnet-sdk=8 lib/dotnet
}
