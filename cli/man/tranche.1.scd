tranche(1)

# NAME

tranche - run programs on the Tranche provider for OpenSSL, and check that they do

# SYNOPSIS

*tranche status* [*--all*] [*--json*] [*--pid* _N_]

*tranche speed* [*--json*] [_OPTION_...] [_ALGORITHM_...]

*tranche config* [_OPTION_...]

*tranche run* [_OPTION_...] *--* _COMMAND_ [_ARGUMENT_...]

*tranche enable* [*--dry-run*] [*--config* _FILE_] [_OPTION_...]

*tranche disable* [*--dry-run*] [*--config* _FILE_]

# DESCRIPTION

Tranche gives programs that use OpenSSL 3.0 or later constant-time ciphers.
OpenSSL says nothing when a provider is missing or is never picked; this command
does. Only *enable* and *disable* edit a system file.

*status*
	Loads OpenSSL's config as any program would. Says how many of OpenSSL's
	ciphers index tables by secrets on this CPU, and how many do with Tranche.
	Shows who serves each cipher, each digest and the random generator, and with
	which kernel. If Tranche does not serve AES-GCM, or a kernel
	failed its self-test, it names the cause and the fix. It does the same if a
	generated config has lost the host's policy, and warns of a config under which
	some programs would not get Tranche.

*speed*
	Times OpenSSL's default provider and Tranche side by side, for about five
	seconds. Each _ALGORITHM_ is a word of the *algorithms* key; with none, it
	times the common work.

*config*
	Prints a config that includes this host's and adds Tranche to it, for use as
	*OPENSSL_CONF*. The host's TLS policy, providers and default properties stay
	in force. It refuses a host in FIPS mode, and a module that does not load.

*run*
	Saves that config, checks it as *status* does, and becomes _COMMAND_ with
	*OPENSSL_CONF* set to it. It refuses a command that would ignore it: one that
	is setuid or setgid or has file capabilities, or whose interpreter is.

*enable*
	Adds Tranche to the system's OpenSSL config, for every program that starts
	afterwards. It uses the config's drop-in folder if there is one, tries the
	result on a copy, and replaces the file in one step. It may be repeated, and
	each time replaces its earlier settings. If the module is later removed,
	programs use OpenSSL's own code under the host's policy. Only root may run it.

*disable*
	Removes the lines that *enable* added, and keeps all other edits. Only root
	may run it. The Debian package runs it on removal.

# OPTIONS

*--all*
	Give each algorithm a row of its own. Otherwise they are grouped by cipher.

*--json*
	Print one JSON object. For *status*, its member _ok_ matches the exit status.

*--pid* _N_
	Show what the provider or the engine has served in process _N_, by algorithm.
	Succeed only if it has served a cipher there; the random generator's use does
	not count. This takes the right to trace the process, but does not stop it.

*--dry-run*
	Show what *enable* or *disable* would change. Any user may.

*--config* _FILE_
	Have them change _FILE_, rather than the system's _openssl.cnf_.

*--disable* _LIST_, *--algorithms* _LIST_, *--module* _FILE_
	For *speed*, *config*, *run* and *enable*: set the key of that name. Repeated
	lists add up. See *tranche.cnf*(5).

*--help*, *--version*
	Print a summary, or the version.

# EXIT STATUS

All but *run* exit with 0 on success, 1 on failure and 2 on bad usage.

*run* has the status of _COMMAND_; or 125 if it did not try to start it, 126 if
it could not be executed, and 127 if it was not found.

# ENVIRONMENT

*OPENSSL_CONF*
	The host's config, in place of the system's _openssl.cnf_. *enable* and
	*disable* ignore it.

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
tranche speed aes-gcm++
tranche enable --dry-run

# SEE ALSO

*tranche.cnf*(5), *tranche-cube*(1), *config*(5ssl)
