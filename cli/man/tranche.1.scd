tranche(1)

# NAME

tranche - run programs on the Tranche provider for OpenSSL, and check that they do

# SYNOPSIS

*tranche status* [*--all*] [*--json*] [*--pid* _N_]

*tranche config* [_OPTION_...]

*tranche run* [_OPTION_...] *--* _COMMAND_ [_ARGUMENT_...]

# DESCRIPTION

Tranche gives programs that use OpenSSL 3.0 or later constant-time AES and SHA.
OpenSSL says nothing when a provider is missing or is never picked; this command
does. It never edits a system file.

*status*
	Loads OpenSSL's config as any program would. Says how many of OpenSSL's
	ciphers index tables by secrets on this CPU, and how many do with Tranche.
	Shows who serves each cipher, each digest and the random generator, and with
	which kernel. If Tranche does not serve AES-GCM, or a kernel
	failed its self-test, it names the cause and the fix. It does the same if a
	generated config has lost the host's policy, and warns of a config under which
	some programs would not get Tranche.

*config*
	Prints a config that includes this host's and adds Tranche to it, for use as
	*OPENSSL_CONF*. The host's TLS policy, providers and default properties stay
	in force. It refuses a host in FIPS mode, and a module that does not load.

*run*
	Saves that config, checks it as *status* does, and becomes _COMMAND_ with
	*OPENSSL_CONF* set to it. It refuses a command that would ignore it: one that
	is setuid or setgid or has file capabilities, or whose interpreter is.

# OPTIONS

*--all*
	Give each algorithm a row of its own. Otherwise they are grouped by cipher.

*--json*
	Print the status as one JSON object. Its member _ok_ matches the exit status.

*--pid* _N_
	Say only whether process _N_ has the provider or the engine loaded.

*--disable* _LIST_, *--algorithms* _LIST_, *--module* _FILE_
	For *config* and *run*: set the key of that name. Repeated lists add up. See
	*tranche.cnf*(5).

*--help*, *--version*
	Print a summary, or the version.

# EXIT STATUS

*status* and *config* exit with 0 on success, 1 on failure and 2 on bad usage.

*run* has the status of _COMMAND_; or 125 if it did not try to start it, 126 if
it could not be executed, and 127 if it was not found.

# ENVIRONMENT

*OPENSSL_CONF*
	The host's config, in place of the system's _openssl.cnf_.

*TRANCHE_DISABLE*
	CPU features to leave unused, as well as those in the config.

*TRANCHE_RUN_DIR*
	Where *run* saves its configs. No other user may be able to write there.

# FILES

_/run/tranche_ for root; otherwise _$XDG_STATE_HOME/tranche_ or _~/.local/state/tranche_
	One small config for each combination of settings given to *run*. A program
	may read it again when it restarts itself, so remove these only when nothing
	that uses them is running.

# EXAMPLES

	tranche run -- tranche status++
tranche run -- openssl speed -evp aes-128-gcm++
tranche config > tranche.cnf

# SEE ALSO

*tranche.cnf*(5), *tranche-cube*(1), *config*(5ssl)
