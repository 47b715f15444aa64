; A bridge with a waiting call starts the app again when it is killed, which would lock the files being replaced.
; Quitting first tells every bridge not to.
!macro quitWorkflowSync
  nsExec::Exec '"$PROFILE\.workflow-sync\bin\workflow-sync.exe" quit'
  Pop $0
!macroend

!macro customInit
  !insertmacro quitWorkflowSync
!macroend

!macro customUnInit
  !insertmacro quitWorkflowSync
!macroend
