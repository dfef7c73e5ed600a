/** The pages for logging in, users and the audit log. */
package org.tallyhouse.console.pages.users;
