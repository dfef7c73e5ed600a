/** What all of the REST API shares: its root, JSON, CSV and problem replies. */
package org.tallyhouse.platform.rest;
