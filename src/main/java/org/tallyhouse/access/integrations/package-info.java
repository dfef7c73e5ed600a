/** Integrations: the external systems that import and export in bulk, and what each may do. */
package org.tallyhouse.access.integrations;
