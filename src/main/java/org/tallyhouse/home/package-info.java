/**
 * The home folder and its settings file. Shared by the launcher and the WAR, so it uses only the
 * JDK.
 */
package org.tallyhouse.home;
