/** Users, their passwords and their console sessions. */
package org.tallyhouse.access.users;
