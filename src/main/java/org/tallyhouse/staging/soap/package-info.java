/**
 * StagingTablesService: the JAX-WS endpoints, the filter that checks their callers, and the WSDL.
 */
package org.tallyhouse.staging.soap;
