/**
 * The servlet filter in front of the endpoints. It authenticates callers from the SOAP header,
 * limits the size of requests, and completes replies and faults.
 */
package org.tallyhouse.staging.soap.filter;
