; What happens to the exceptions and hardware interrupts that no program handles.

divide_error:
        trap UNIT_MACHINE, MACHINE_DIVIDE
nmi:
        iret

invalid_opcode:
        trap UNIT_MACHINE, MACHINE_INVALID
        iret

; Two of the CPU's faults share their vectors with IRQ 4 and IRQ 5.
stack_overrun_or_irq_4:
        push ax
        mov ah, 1 << 4
        jmp fault_or_irq

overrun_or_irq_5:
        push ax
        mov ah, 1 << 5
fault_or_irq:
        outb MASTER, READ_IN_SERVICE
        in al, MASTER
        test al, ah
        outb MASTER, READ_REQUESTS
        jnz end_master_interrupt
        pop ax
        trap UNIT_MACHINE, MACHINE_OVERRUN
        iret

slave_interrupt:
        push ax
        outb SLAVE, END_OF_INTERRUPT
        jmp end_master_interrupt

master_interrupt:
        push ax
; Ends a handler that has pushed AX.
end_master_interrupt:
        cli
        outb MASTER, END_OF_INTERRUPT
        pop ax
        iret

; The PC's IRQ 2 became the AT's IRQ 9. The old handler tells the master that it has finished.
redirect_irq_9:
        push ax
        outb SLAVE, END_OF_INTERRUPT
        pop ax
        int 0x0A
        iret

; The PC reported coprocessor errors by NMI, so that is where programs listen.
x87_interrupt:
        push ax
        outb X87_CLEAR, 0
        outb SLAVE, END_OF_INTERRUPT
        out MASTER, al
        pop ax
        int 0x02
        iret
