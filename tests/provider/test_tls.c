/* Tranche at one end of a connection and the default provider at the other, both ways round. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <openssl/rand.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "provider/connection.h"

#if OPENSSL_VERSION_PREREQ(3, 5) && !defined(OPENSSL_NO_QUIC)
#include <netinet/in.h>
#include <openssl/quic.h>
#define HAVE_QUIC
#endif

static struct {
    const EVP_CIPHER *cipher;
    size_t updates;
} watched;

/* libssl shows nobody its cipher contexts, so this stands in front of libcrypto's function. */
__attribute__((visibility("default"))) int
EVP_CipherUpdate(EVP_CIPHER_CTX *context, uint8_t *out, int *out_len, const uint8_t *in, int len)
{
    static __typeof__(EVP_CipherUpdate) *real;
    if (!real) {
        void *symbol = dlsym(RTLD_NEXT, "EVP_CipherUpdate");
        memcpy(&real, &symbol, sizeof real);
    }
    const EVP_CIPHER *cipher = EVP_CIPHER_CTX_get0_cipher(context);
    watched.updates +=
        watched.cipher && out &&
        EVP_CIPHER_get0_provider(cipher) == EVP_CIPHER_get0_provider(watched.cipher) &&
        EVP_CIPHER_get_nid(cipher) == EVP_CIPHER_get_nid(watched.cipher);
    return real(context, out, out_len, in, len);
}

static EVP_CIPHER *start_watching(const struct library *library, const char *name)
{
    EVP_CIPHER *cipher = our_cipher(library, name);
    watched.cipher = cipher;
    watched.updates = 0;
    return cipher;
}

static void stop_watching(EVP_CIPHER *cipher, size_t least_updates)
{
    watched.cipher = NULL;
    EVP_CIPHER_free(cipher);
    assert_in_range(watched.updates, least_updates, SIZE_MAX);
}

/* `name` is the suite's cipher. */
static void both_ways(const struct library *library, const char *name, struct protocol protocol)
{
    enum { DATA_RECORDS = 3 * 24 }; /* That each end of converse() sends or receives. */
    EVP_MD_free(our_digest(library, "SHA1"));
    EVP_MD_free(our_digest(library, "SHA256"));
    for (int end = 0; end < ENDS; end++) {
        OSSL_LIB_CTX *libraries[ENDS] = {0};
        libraries[end] = library->context;
        EVP_CIPHER *cipher = start_watching(library, name);
        converse(&protocol, libraries);
        stop_watching(cipher, DATA_RECORDS);
    }
}

static struct protocol tls13_with(const char *suite)
{
    return (struct protocol){TLS_method, TLS1_3_VERSION, suite, 0};
}

static struct protocol tls12_with(const char *suite, uint64_t options)
{
    return (struct protocol){TLS_method, TLS1_2_VERSION, suite, options};
}

static struct protocol dtls_with(const char *suite, uint64_t options)
{
    return (struct protocol){DTLS_method, DTLS1_2_VERSION, suite, options};
}

static void tls13(void **state)
{
    both_ways(*state, "AES-128-GCM", tls13_with("TLS_AES_128_GCM_SHA256"));
    both_ways(*state, "AES-256-GCM", tls13_with("TLS_AES_256_GCM_SHA384"));
    both_ways(*state, "AES-128-CCM", tls13_with("TLS_AES_128_CCM_SHA256"));
    both_ways(*state, "AES-128-CCM", tls13_with("TLS_AES_128_CCM_8_SHA256"));
}

static void tls12(void **state)
{
    both_ways(*state, "AES-128-GCM", tls12_with("ECDHE-ECDSA-AES128-GCM-SHA256", 0));
    both_ways(*state, "AES-128-CCM", tls12_with("ECDHE-ECDSA-AES128-CCM", 0));
    both_ways(*state, "AES-256-CCM", tls12_with("ECDHE-ECDSA-AES256-CCM8", 0));
}

static void dtls(void **state)
{
    both_ways(*state, "AES-256-GCM", dtls_with("ECDHE-ECDSA-AES256-GCM-SHA384", 0));
    both_ways(*state, "AES-256-CCM", dtls_with("ECDHE-ECDSA-AES256-CCM", 0));
    both_ways(*state, "AES-128-CCM", dtls_with("ECDHE-ECDSA-AES128-CCM8", 0));
}

static void encrypt_then_mac(void **state)
{
    both_ways(*state, "AES-128-CBC", tls12_with("ECDHE-ECDSA-AES128-SHA", 0));
    both_ways(*state, "AES-256-CBC",
              (struct protocol){TLS_method, TLS1_VERSION, "ECDHE-ECDSA-AES256-SHA", 0});
}

/* With SHA-1 or SHA-256 and AES-NI, libssl would take the default provider's stitched cipher. */
static const char unstitched_suite[] = "ECDHE-ECDSA-AES256-SHA384";

static void mac_then_encrypt(void **state)
{
    both_ways(*state, "AES-256-CBC", tls12_with(unstitched_suite, SSL_OP_NO_ENCRYPT_THEN_MAC));
    both_ways(*state, "AES-256-CBC", dtls_with(unstitched_suite, SSL_OP_NO_ENCRYPT_THEN_MAC));
}

static void camellia_cbc(void **state)
{
    if (!stock_has(cipher_named("CAMELLIA-128-CBC")))
        skip();
    both_ways(*state, "CAMELLIA-128-CBC", tls12_with("ECDHE-ECDSA-CAMELLIA128-SHA256", 0));
    both_ways(*state, "CAMELLIA-256-CBC",
              tls12_with("ECDHE-ECDSA-CAMELLIA256-SHA384", SSL_OP_NO_ENCRYPT_THEN_MAC));
}

static void aria_gcm(void **state)
{
    if (!stock_has(cipher_named("ARIA-128-GCM")))
        skip();
    both_ways(*state, "ARIA-128-GCM", tls12_with("ECDHE-ECDSA-ARIA128-GCM-SHA256", 0));
}

/* libssl leaves out each suite whose cipher or digest it cannot fetch. */
static void the_suites_are_the_same(void **state)
{
    const struct library *library = *state;
    SSL_CTX *contexts[] = {new_end(library->context, TLS_method(), CLIENT),
                           new_end(NULL, TLS_method(), CLIENT)};
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        assert_true(SSL_CTX_set_cipher_list(contexts[i], "ALL:COMPLEMENTOFALL"));
        assert_true(SSL_CTX_set_ciphersuites(contexts[i],
                                             "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:"
                                             "TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_CCM_SHA256:"
                                             "TLS_AES_128_CCM_8_SHA256"));
    }
    const STACK_OF(SSL_CIPHER) *ours = SSL_CTX_get_ciphers(contexts[0]);
    const STACK_OF(SSL_CIPHER) *stock = SSL_CTX_get_ciphers(contexts[1]);
    assert_in_range(sk_SSL_CIPHER_num(stock), 50, 1000);
    assert_int_equal(sk_SSL_CIPHER_num(ours), sk_SSL_CIPHER_num(stock));
    for (int i = 0; i < sk_SSL_CIPHER_num(stock); i++)
        assert_string_equal(SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ours, i)),
                            SSL_CIPHER_get_name(sk_SSL_CIPHER_value(stock, i)));
    SSL_CTX_free(contexts[0]);
    SSL_CTX_free(contexts[1]);
}

/* Returns false where there is no seccomp, as under an emulator. */
static bool deny_getrandom(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getrandom, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {COUNT_OF(rules), rules};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

enum { NO_SECCOMP = 77 };

static int converse_in_a_sandbox(void)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* Or a failure would return into the parent's tests. */
    signal(SIGABRT, SIG_DFL);
    const struct library library = library_open("algorithms = all");
    uint8_t byte;
    assert_int_equal(RAND_bytes_ex(library.context, &byte, 1, 0), 1);
    assert_int_equal(RAND_bytes(&byte, 1), 1);
    if (!deny_getrandom())
        return NO_SECCOMP;
    assert_true(syscall(SYS_getrandom, &byte, 1, 0) < 0 && errno == EPERM);

    both_ways(&library, "AES-128-GCM", tls12_with("ECDHE-ECDSA-AES128-GCM-SHA256", 0));
    both_ways(&library, "AES-128-CCM", tls12_with("ECDHE-ECDSA-AES128-CCM", 0));
    both_ways(&library, "AES-256-CBC", tls12_with(unstitched_suite, SSL_OP_NO_ENCRYPT_THEN_MAC));
    return 0;
}

/* Servers seed OpenSSL and then give up system calls. A filter lasts, so a child takes it. */
static void a_sandbox_may_deny_getrandom(void **state)
{
    (void)state;
    const pid_t child = fork();
    if (child == 0)
        _exit(converse_in_a_sandbox());
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    if (WEXITSTATUS(status) == NO_SECCOMP)
        skip();
    assert_int_equal(WEXITSTATUS(status), 0);
}

#ifdef HAVE_QUIC

static int accept_alpn(SSL *ssl, const uint8_t **chosen, uint8_t *chosen_len,
                       const uint8_t *offered, unsigned offered_len, void *unused)
{
    (void)ssl, (void)offered_len, (void)unused;
    *chosen = offered + 1;
    *chosen_len = offered[0];
    return SSL_TLSEXT_ERR_OK;
}

/* QUIC wants addresses even on a pair of datagram buffers. */
static BIO_ADDR *give_address(BIO *wire, uint16_t port)
{
    BIO_ADDR *address = BIO_ADDR_new();
    assert_true(BIO_ADDR_rawmake(address, AF_INET, &(uint32_t){htonl(INADDR_LOOPBACK)}, 4, port));
    assert_true(
        BIO_dgram_set_caps(wire, BIO_DGRAM_CAP_HANDLES_DST_ADDR | BIO_DGRAM_CAP_HANDLES_SRC_ADDR));
    assert_int_equal(BIO_dgram_set0_local_addr(wire, address), 1);
    return address;
}

static void send_over_quic(SSL *from, SSL *to)
{
    enum { LENGTH = 50000 };
    static uint8_t sent[LENGTH], received[LENGTH];
    random_bytes(sent, LENGTH);
    SSL_set_mode(from, SSL_MODE_ENABLE_PARTIAL_WRITE);
    size_t written = 0, read = 0, len;
    for (time_t give_up = time(NULL) + 60; read < LENGTH && time(NULL) < give_up;) {
        if (written < LENGTH && SSL_write_ex(from, sent + written, LENGTH - written, &len))
            written += len;
        SSL_handle_events(from);
        if (SSL_read_ex(to, received + read, LENGTH - read, &len))
            read += len;
    }
    assert_int_equal(read, LENGTH);
    assert_memory_equal(received, sent, LENGTH);
}

static void converse_over_quic(OSSL_LIB_CTX *client_library, OSSL_LIB_CTX *server_library)
{
    SSL_CTX *client_context = new_end(client_library, OSSL_QUIC_client_method(), CLIENT);
    SSL_CTX *server_context = new_end(server_library, OSSL_QUIC_server_method(), SERVER);
    SSL_CTX_set_alpn_select_cb(server_context, accept_alpn, NULL);
    SSL *client = SSL_new(client_context), *listener = SSL_new_listener(server_context, 0);

    BIO *wires[ENDS];
    assert_true(BIO_new_bio_dgram_pair(&wires[CLIENT], 1 << 17, &wires[SERVER], 1 << 17));
    give_address(wires[CLIENT], 1);
    assert_true(SSL_set1_initial_peer_addr(client, give_address(wires[SERVER], 2)));
    SSL_set_bio(client, wires[CLIENT], wires[CLIENT]);
    SSL_set_bio(listener, wires[SERVER], wires[SERVER]);
    assert_int_equal(SSL_set_alpn_protos(client, (const uint8_t *)"\4test", 5), 0);
    assert_true(SSL_set_blocking_mode(client, 0) && SSL_listen(listener));

    SSL *server = NULL;
    bool connected = false;
    for (time_t give_up = time(NULL) + 60; !connected && time(NULL) < give_up;) {
        connected = SSL_connect(client) == 1;
        SSL_handle_events(listener);
        server = server ? server : SSL_accept_connection(listener, SSL_ACCEPT_CONNECTION_NO_BLOCK);
        connected &= server && SSL_accept(server) == 1;
    }
    assert_true(connected);
    assert_non_null(strstr(SSL_get_cipher_name(client), "GCM"));
    send_over_quic(client, server);
    send_over_quic(server, client);

    SSL_free(client);
    SSL_free(server);
    SSL_free(listener);
    SSL_CTX_free(client_context);
    SSL_CTX_free(server_context);
}

#endif

static void quic(void **state)
{
#ifdef HAVE_QUIC
    const struct library *library = *state;
    enum { DATA_PACKETS = 2 * 50000 / 1500 };
    EVP_CIPHER_free(our_cipher(library, "AES-128-ECB"));
    EVP_CIPHER_free(our_cipher(library, "AES-256-ECB"));
    for (int end = 0; end < ENDS; end++) {
        EVP_CIPHER *cipher = start_watching(library, "AES-256-GCM");
        converse_over_quic(end == CLIENT ? library->context : NULL,
                           end == SERVER ? library->context : NULL);
        stop_watching(cipher, DATA_PACKETS);
    }
#else
    (void)state;
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest once[] = {cmocka_unit_test(a_sandbox_may_deny_getrandom)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tls13),
        cmocka_unit_test(tls12),
        cmocka_unit_test(dtls),
        cmocka_unit_test(encrypt_then_mac),
        cmocka_unit_test(mac_then_encrypt),
        cmocka_unit_test(camellia_cbc),
        cmocka_unit_test(aria_gcm),
        cmocka_unit_test(the_suites_are_the_same),
        cmocka_unit_test(quic),
    };
    const int failures = cmocka_run_group_tests(once, NULL, NULL);
    return failures + run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
