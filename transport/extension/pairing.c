#include "transport/extension/pairing.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <sys/stat.h>

#define SECRET_BYTES 32
#define SECRET_LENGTH ((size_t)2 * SECRET_BYTES)

int pairing_port_of(const char *address)
{
    static const char prefix[] = "extension:";
    guint64 port;

    if (g_strcmp0(address, "extension") == 0)
        return DEFAULT_EXTENSION_PORT;
    if (!address || !g_str_has_prefix(address, prefix))
        return 0;
    return g_ascii_string_to_unsigned(address + strlen(prefix), 10, 1, G_MAXUINT16, &port, NULL) ? (int)port
                                                                                                 : -1;
}

char *pairing_challenge(void)
{
    unsigned char bytes[SECRET_BYTES];
    GString *text = g_string_new(NULL);

    if (RAND_bytes(bytes, sizeof bytes) != 1)
        g_error("the system gives no random numbers");
    for (size_t index = 0; index < sizeof bytes; index++)
        g_string_append_printf(text, "%02x", bytes[index]);
    return g_string_free(text, false);
}

static bool make_key(const char *path, struct failure *failure)
{
    g_autofree char *folder = g_path_get_dirname(path), *key = pairing_challenge();
    g_autoptr(GError) error = NULL;

    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(failure, "output_error", "%s cannot be made: %s", folder, g_strerror(errno));
    return g_file_set_contents_full(path, key, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error) ||
           fail(failure, "output_error", "the pairing key cannot be kept: %s", error->message);
}

char *pairing_key(bool makes_one, struct failure *failure)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "callsheet", "pairing-key", NULL);
    g_autofree char *key = NULL;
    struct stat facts;

    if (makes_one && !g_file_test(path, G_FILE_TEST_EXISTS) && !make_key(path, failure))
        return NULL;
    if (stat(path, &facts) != 0)
        fail(
            failure, "no_browser",
            "the extension has not been set up, for there is no %s\nrun `callsheet extension DIR`, and do as "
            "it says",
            path);
    else if (facts.st_mode & (S_IRWXG | S_IRWXO))
        fail(failure, "no_browser",
             "other users may have read the pairing key\nremove %s, and run `callsheet extension DIR` again",
             path);
    else if (!g_file_get_contents(path, &key, NULL, NULL) || strspn(key, "0123456789abcdef") != SECRET_LENGTH)
        fail(failure, "no_browser",
             "the pairing key cannot be read\nremove %s, and run `callsheet extension DIR` again", path);
    else
        return g_strndup(key, SECRET_LENGTH);
    return NULL;
}

char *pairing_proof(const char *key, const char *side, const struct claim *claim)
{
    g_autofree char *text = g_strdup_printf("%s %d %s %s", side, claim->port, claim->runners_challenge,
                                            claim->extensions_challenge);

    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const unsigned char *)key, strlen(key), text, -1);
}

bool pairing_is_proved(const char *key, const char *side, const struct claim *claim, const char *proof)
{
    g_autofree char *expected = pairing_proof(key, side, claim);

    return strlen(proof) == strlen(expected) && CRYPTO_memcmp(proof, expected, strlen(expected)) == 0;
}
