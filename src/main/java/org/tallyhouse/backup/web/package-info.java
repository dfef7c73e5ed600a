/** Backups over REST. */
package org.tallyhouse.backup.web;
