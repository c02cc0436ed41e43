/* TLS through libssl, with both ends in this thread and memory between them. */
#include <openssl/ssl.h>

#include "tls.h"

struct tls {
    struct runner runner;
    SSL_CTX *ctx;
    SSL *client, *server;
    uint8_t *sent, *received;
    int len;
};

static SSL_CTX *new_context(OSSL_LIB_CTX *library, const char *cipher, int version)
{
    SSL_CTX *ctx = SSL_CTX_new_ex(library, NULL, TLS_method());
    EVP_PKEY *key = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256");
    X509 *certificate = X509_new_ex(library, NULL);
    REQUIRE(ctx && key && certificate && X509_set_pubkey(certificate, key));
    REQUIRE(X509_gmtime_adj(X509_getm_notBefore(certificate), 0));
    REQUIRE(X509_gmtime_adj(X509_getm_notAfter(certificate), 3600));
    REQUIRE(X509_sign(certificate, key, EVP_sha256()));
    REQUIRE(SSL_CTX_use_cert_and_key(ctx, certificate, key, NULL, 1));
    REQUIRE(SSL_CTX_set_max_proto_version(ctx, version));
    REQUIRE(SSL_CTX_set1_groups_list(ctx, "X25519:P-256"));
    REQUIRE(same(cipher, "aes-128-gcm") || same(cipher, "aes-256-gcm"));
    REQUIRE(SSL_CTX_set_ciphersuites(ctx, same(cipher, "aes-128-gcm") ? "TLS_AES_128_GCM_SHA256"
                                                                      : "TLS_AES_256_GCM_SHA384"));
    REQUIRE(SSL_CTX_set_cipher_list(ctx, same(cipher, "aes-128-gcm") ? "ECDHE+AES128+AESGCM"
                                                                     : "ECDHE+AES256+AESGCM"));
    return ctx;
}

static void shake_hands(struct tls *tls)
{
    BIO *near, *far;
    REQUIRE((tls->client = SSL_new(tls->ctx)) && (tls->server = SSL_new(tls->ctx)));
    REQUIRE(BIO_new_bio_pair(&near, 0, &far, 0));
    SSL_set_bio(tls->client, near, near);
    SSL_set_bio(tls->server, far, far);
    SSL_connect(tls->client); /* Each end stops to wait for the other's first flight. */
    SSL_accept(tls->server);
    SSL_connect(tls->client); /* TLS 1.2 has one more. */
    REQUIRE(SSL_accept(tls->server) == 1 && SSL_connect(tls->client) == 1);
}

static void send_record(struct runner *runner)
{
    struct tls *tls = (struct tls *)runner;
    REQUIRE(SSL_write(tls->client, tls->sent, tls->len) == tls->len);
    REQUIRE(SSL_read(tls->server, tls->received, tls->len) == tls->len);
}

static void connect_and_send(struct runner *runner)
{
    struct tls *tls = (struct tls *)runner;
    SSL_free(tls->client);
    SSL_free(tls->server);
    shake_hands(tls);
    send_record(runner);
}

struct runner *prepare_tls(const struct task *task, OSSL_LIB_CTX *library)
{
    size_t len = task->sizes[0];
    if (len > SSL3_RT_MAX_PLAIN_LENGTH)
        fail("a TLS record holds at most %d bytes", SSL3_RT_MAX_PLAIN_LENGTH);
    struct tls *tls = allocate(sizeof *tls);
    tls->ctx = new_context(library, task->algorithm,
                           same(task->operation, "tls12-record") ? TLS1_2_VERSION : TLS1_3_VERSION);
    tls->len = (int)len;
    tls->sent = test_data(len, task->offset);
    tls->received = allocate(len);
    bool record = !same(task->operation, "tls-handshake");
    tls->runner =
        (struct runner){record ? send_record : connect_and_send, tls->received, len, NULL};
    shake_hands(tls);
    return &tls->runner;
}
