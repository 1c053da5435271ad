<layout version="1">
  <place asset="a.fbx" position="2 0 3" rotation="0 30 0" scale="1" name="Bed" role="dynamic"/>
</layout>
