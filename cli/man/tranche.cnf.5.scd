tranche.cnf(5)

# NAME

tranche.cnf - OpenSSL configuration for the Tranche provider and engine

# DESCRIPTION

Tranche is loaded by an OpenSSL config file. *tranche enable* adds it to the
system's, and *tranche config* prints one for *OPENSSL_CONF*. The file must activate
Tranche first and the default provider last, and prefer Tranche with
*default_properties = ?tranche.preferred=yes*.

In lists, commas or spaces separate the names, and letter case does not matter.
An unknown name gets one line on standard error, and the rest still apply.
OpenSSL takes a value that is the name of a section for that section, so end a
list of one word with a comma, as in *algorithms = default,*. Tranche's own
configs add the comma in their last lines.

# THE PROVIDER'S SECTION

*module* = _FILE_
	The full path of _tranche.so_.

*activate* = 1
	Loads it.

*disable* = _LIST_
	CPU features to leave unused: *simd* (all of them), *ssse3*, *avx2*,
	*avx512*, *aes*, *vaes*, *clmul*, *vclmul*, *gfni*, *sha*. Those that depend
	on a feature go with it. *TRANCHE_DISABLE* in the environment adds to the list.

*algorithms* = _LIST_
	What to offer: *default* or *all*; a cipher (*aes*, *aria*, *camellia*, *sm4*,
	*3des*, *trivium*); a mode of every cipher (*ecb*, *cbc*, *cts*, *cfb*, *ofb*,
	*ctr*, *xts*, *gcm*, *ccm*, *ocb*, *siv*, *gcm-siv*, *wrap*); both, as in
	*aes-gcm*; *sha*, *sha2* or *short*; or names such as *AES-128-GCM*.
	AES-256-CTR brings the random generator with it, and SHA-1 or SHA-256 brings
	PBKDF2. The default is everything, except what OpenSSL does with instructions
	that Tranche has no kernel for.

# THE ENGINE'S SECTION

*dynamic_path* = _FILE_
	The full path of _tranche-engine.so_.

*disable* = _LIST_
	As for the provider. It must come before *default_algorithms*.

*default_algorithms* = DIGESTS
	A TLS service may use CIPHERS,DIGESTS. CMS and GMAC then fail, as they do on
	any engine's GCM.

# FILES

These are in _share/tranche_ under the prefix. Each includes the system's config.

_tranche.cnf_
	The provider, on its fastest kernels.

_tranche-bitsliced.cnf_
	The provider, with no AES or carry-less multiply instruction.

_tranche-engine.cnf_
	The engine, for digests. Not for OpenSSL 4, which has no engines.

# SEE ALSO

*tranche*(1), *config*(5ssl), *provider*(7ssl)
