/**
 * The SOAP service StagingTablesService. A request passes the filter, is read into a message, and
 * is handled by an endpoint.
 */
package org.tallyhouse.staging.soap;
