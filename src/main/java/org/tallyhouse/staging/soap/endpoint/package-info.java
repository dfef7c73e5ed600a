/** The two JAX-WS endpoints, and the operations that they share. */
package org.tallyhouse.staging.soap.endpoint;
