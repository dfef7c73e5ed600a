/**
 * Takes stock files from the drop folder and from uploads, and sees each through to done/ or
 * error/.
 */
package org.tallyhouse.inventory.intake.file;
