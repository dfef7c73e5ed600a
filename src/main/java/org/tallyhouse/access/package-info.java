/** Who is calling, what their role allows, and the log of who did what. */
package org.tallyhouse.access;
