/**
 * The filters that guard the REST API, and the resources for users, integrations and the audit log.
 */
package org.tallyhouse.access.web;
