/** The REST resource for staging transactions. */
package org.tallyhouse.staging.web;
