/* A host's certificate. It signs that itself, and guests know it by its fingerprint. */
#pragma once

#include <gio/gio.h>

/* The certificate and its key, as PEM. */
char *mt_certificate_make (GError **error);

/* In hexadecimal. */
char *mt_certificate_get_fingerprint (GTlsCertificate *certificate);

/* Refuses a system whose GIO has no TLS. */
gboolean mt_tls_check (GError **error);
