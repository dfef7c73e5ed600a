/** Takes messages into their loads: stages the good ones, parks the bad ones and drops repeats. */
package org.tallyhouse.inventory.intake.receive;
