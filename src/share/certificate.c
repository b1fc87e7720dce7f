/* GIO uses certificates but makes none, so this calls GnuTLS. */
#include "share/certificate.h"

#include "base/error.h"
#include "base/install.h"

#include <gnutls/x509.h>

/* Returns a code of GnuTLS, which is negative on failure. */
static int
sign (gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key)
{
  const guint32 serial = GUINT32_TO_BE (g_random_int_range (1 << 24, G_MAXINT32));
  const int code = gnutls_x509_privkey_generate (
    key, GNUTLS_PK_ECDSA, GNUTLS_CURVE_TO_BITS (GNUTLS_ECC_CURVE_SECP256R1), 0);

  if (code < 0)
    return code;

  gnutls_x509_crt_set_version (certificate, 3);
  gnutls_x509_crt_set_serial (certificate, &serial, sizeof serial);
  gnutls_x509_crt_set_dn (certificate, "CN=Mortise", NULL);
  gnutls_x509_crt_set_activation_time (certificate, time (NULL));
  gnutls_x509_crt_set_expiration_time (certificate, -1);
  gnutls_x509_crt_set_key (certificate, key);
  return gnutls_x509_crt_sign2 (certificate, certificate, key, GNUTLS_DIG_SHA256, 0);
}

char *
mt_certificate_make (GError **error)
{
  gnutls_x509_crt_t certificate;
  gnutls_x509_privkey_t key;
  gnutls_datum_t pems[2] = { 0 };

  gnutls_x509_crt_init (&certificate);
  gnutls_x509_privkey_init (&key);

  int code = sign (certificate, key);

  if (code >= 0)
    code = gnutls_x509_crt_export2 (certificate, GNUTLS_X509_FMT_PEM, &pems[0]);
  if (code >= 0)
    code = gnutls_x509_privkey_export2_pkcs8 (key, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN,
                                              &pems[1]);
  if (code < 0)
    mt_refuse (error, _ ("No certificate can be made: %s"), gnutls_strerror (code));

  char *pem = code >= 0 ? g_strconcat ((char *) pems[0].data, pems[1].data, NULL) : NULL;

  gnutls_free (pems[0].data);
  gnutls_free (pems[1].data);
  gnutls_x509_privkey_deinit (key);
  gnutls_x509_crt_deinit (certificate);
  return pem;
}

char *
mt_certificate_get_fingerprint (GTlsCertificate *certificate)
{
  g_autoptr (GByteArray) der = NULL;

  g_object_get (certificate, "certificate", &der, NULL);
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, der->data, der->len);
}

gboolean
mt_tls_check (GError **error)
{
  mt_install_open_bundle ();
  return g_tls_backend_supports_tls (g_tls_backend_get_default ()) ||
         mt_refuse (error, _ ("A lab needs TLS. Install the package glib-networking."));
}
