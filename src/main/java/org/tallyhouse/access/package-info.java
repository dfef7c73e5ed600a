/** Users, their roles and passwords, and the log of who did what. */
package org.tallyhouse.access;
