/** Where the plain classes meet the container: its resources, the start and stop, and health. */
package org.tallyhouse.platform.server;
