/**
 * Staging transactions: an integration sends rows in many calls and commits, and an agent imports
 * them.
 */
package org.tallyhouse.staging;
