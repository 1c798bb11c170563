/* The host and the origin of an address, as a browser reads them. */
#pragma once

/* One spelling for each host, to be freed; NULL if it is none. */
char *host_normal_form(const char *host);

/* To be freed, or NULL if the address has none. */
char *host_of(const char *url);

/* Scheme, host and port in one spelling, to be freed; NULL for any but an http or https address. */
char *origin_of(const char *url);

/* From the path on, or "" if there is none. Borrowed from `url`. */
const char *address_after_origin(const char *url);
